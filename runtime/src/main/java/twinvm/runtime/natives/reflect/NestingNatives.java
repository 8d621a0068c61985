package twinvm.runtime.natives.reflect;

import static twinvm.runtime.natives.NativeMethod.ofBoolean;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.linking.Linker;
import twinvm.runtime.natives.NativeCall;
import twinvm.runtime.natives.NativeMethod;

/** The natives that describe inner classes, nests and sealed hierarchies. */
final class NestingNatives {
    private final Linker linker;

    NestingNatives(Linker linker) {
        this.linker = linker;
    }

    @Nullable
    NativeMethod bind(String name) {
        return switch (name) {
            case "getDeclaringClass0" -> this::getDeclaringClass;
            case "getSimpleBinaryName0" -> this::getSimpleName;
            case "getEnclosingMethod0" -> this::getEnclosingMethod;
            case "getDeclaredClasses0" -> this::getDeclaredClasses;
            case "getNestHost0" -> call -> call.getMirror(getNestHost(call.getClassArgument(0)));
            case "getNestMembers0" -> this::getNestMembers;
            case "areNestMates" ->
                ofBoolean(call -> getNestHost(call.getClassArgument(0)) == getNestHost(call.getClassArgument(1)));
            case "getPermittedSubclasses0" -> this::getPermittedSubclasses;
            default -> null;
        };
    }

    /** The entry for {@code type} in its own InnerClasses attribute. A hidden class has none. */
    private static @Nullable InnerClassNode findOwnEntry(GuestClass type) {
        for (InnerClassNode inner : type.getNode().innerClasses) {
            if (inner.name.equals(type.getName()) && type.getHost() == null) {
                return inner;
            }
        }
        return null;
    }

    private long getDeclaringClass(NativeCall call) {
        InnerClassNode entry = findOwnEntry(call.getClassArgument(0));
        return entry == null || entry.outerName == null ? 0 : call.getMirror(loadClass(call, entry.outerName));
    }

    private long getSimpleName(NativeCall call) {
        InnerClassNode entry = findOwnEntry(call.getClassArgument(0));
        return entry == null || entry.innerName == null ? 0 : call.getStrings().intern(entry.innerName);
    }

    /** The class, and the method's name and descriptor if there is a method. */
    private long getEnclosingMethod(NativeCall call) {
        ClassNode node = call.getClassArgument(0).getNode();
        if (node.outerClass == null) {
            return 0;
        }
        List<Integer> parts = List.of(
                call.getMirror(loadClass(call, node.outerClass)),
                call.newString(node.outerMethod),
                call.newString(node.outerMethodDesc));
        return call.getObjects().newArray("[Ljava/lang/Object;", parts, Integer::intValue);
    }

    private long getDeclaredClasses(NativeCall call) {
        GuestClass type = call.getClassArgument(0);
        List<GuestClass> declared = new ArrayList<>();
        for (InnerClassNode inner : type.getNode().innerClasses) {
            if (type.getName().equals(inner.outerName)) {
                declared.add(loadClass(call, inner.name));
            }
        }
        return toArray(call, declared);
    }

    private long getNestMembers(NativeCall call) {
        GuestClass host = getNestHost(call.getClassArgument(0));
        List<GuestClass> members = new ArrayList<>(List.of(host));
        if (host.getHost() == null && host.getNode().nestMembers != null) {
            for (GuestClass member : findAll(host, host.getNode().nestMembers)) {
                if (getNestHost(member) == host) {
                    members.add(member);
                }
            }
        }
        return toArray(call, members);
    }

    private long getPermittedSubclasses(NativeCall call) {
        GuestClass type = call.getClassArgument(0);
        List<String> names = type.getNode().permittedSubclasses;
        return names == null ? 0 : toArray(call, findAll(type, names));
    }

    /** Leaves out the classes that are missing. */
    private List<GuestClass> findAll(GuestClass from, List<String> names) {
        List<GuestClass> found = new ArrayList<>();
        for (String name : names) {
            GuestClass type = linker.getUserLoaders().findIgnoringErrors(from, name);
            if (type != null) {
                found.add(type);
            }
        }
        return found;
    }

    private GuestClass getNestHost(GuestClass type) {
        return linker.getAccessControl().getNestHost(type);
    }

    private GuestClass loadClass(NativeCall call, String name) {
        return linker.loadClass(call.getClassArgument(0), name);
    }

    private static int toArray(NativeCall call, List<GuestClass> classes) {
        return call.getObjects().newArray("[Ljava/lang/Class;", classes, call::getMirror);
    }
}
