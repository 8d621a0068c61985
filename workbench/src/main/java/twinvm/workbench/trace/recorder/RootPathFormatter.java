package twinvm.workbench.trace.recorder;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import twinvm.runtime.Vm;
import twinvm.runtime.classes.ClassLoaderData;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.classes.GuestField;
import twinvm.runtime.classes.GuestMethod;
import twinvm.runtime.heap.ObjectLayout;
import twinvm.runtime.heap.RootPaths;
import twinvm.workbench.machines.view.SymbolFormatter;
import twinvm.workbench.trace.ObjectHistory.Retainer;
import twinvm.workbench.trace.ObjectHistory.RetainerKind;

/** Names the root, the fields and the array indexes on a path through the heap. */
final class RootPathFormatter {
    /** A longer path, such as one through a linked list, is elided in the middle. */
    private static final int MAX_LINKS = 8;

    private final Vm vm;

    RootPathFormatter(Vm vm) {
        this.vm = vm;
    }

    /** {@code objectId} is the object at which {@code path} begins, or 0 if it begins at a root. */
    Retainer createRetainer(int position, int objectId, RootPaths.Path path) {
        List<String> names = new ArrayList<>();
        List<RootPaths.Link> links = path.links();
        GuestClass staticsOwner =
                links.isEmpty() ? null : findStaticsOwner(links.getFirst().ref());
        RetainerKind kind = switch (path.holder()) {
            case null -> RetainerKind.OBJECT;
            case Object _
            when staticsOwner != null -> {
                names.add(SymbolFormatter.formatSimpleName(staticsOwner));
                yield RetainerKind.STATIC_FIELD;
            }
            case GuestMethod method -> {
                names.add(SymbolFormatter.formatSimpleName(method.getOwner()) + "." + method.getName());
                yield RetainerKind.FRAME;
            }
            case ClassLoaderData _ -> RetainerKind.CLASS_LOADER;
            default -> RetainerKind.VM;
        };
        if (links.size() <= MAX_LINKS) {
            links.forEach(link -> names.add(formatLink(link)));
        } else {
            links.subList(0, MAX_LINKS / 2).forEach(link -> names.add(formatLink(link)));
            names.add("…");
            links.subList(links.size() - MAX_LINKS / 2, links.size()).forEach(link -> names.add(formatLink(link)));
        }
        return new Retainer(position, kind, objectId, names);
    }

    private String formatLink(RootPaths.Link link) {
        if (vm.getHeap().getShape(link.ref()).isArray()) {
            return "[" + (link.offset() - ObjectLayout.ARRAY_HEADER) + "]";
        }
        GuestClass staticsOwner = findStaticsOwner(link.ref());
        GuestClass type = staticsOwner == null ? vm.getObjects().getClassOf(link.ref()) : staticsOwner;
        for (; type != null; type = type.getSuperclass()) {
            for (GuestField field : type.getLayout().getFields()) {
                if (field.offset() == link.offset() && field.hasAnyFlag(Opcodes.ACC_STATIC) == (staticsOwner != null)) {
                    return "." + field.getName();
                }
            }
        }
        // The VM adds slots that no class declares.
        return "+" + ObjectLayout.toBytes(link.offset());
    }

    /** Returns the class whose static fields {@code ref} holds. Their shape's id follows that of the class. */
    private @Nullable GuestClass findStaticsOwner(int ref) {
        GuestClass candidate =
                vm.getMethodArea().classes[vm.getHeap().getShape(ref).getId() - 1];
        return candidate != null && candidate.getStatics().ref == ref ? candidate : null;
    }
}
