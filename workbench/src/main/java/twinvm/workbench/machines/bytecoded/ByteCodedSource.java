package twinvm.workbench.machines.bytecoded;

import twinvm.dispatch.isa.MachineDescriptor;
import twinvm.dispatch.isa.SourceMap;
import twinvm.regvm.bytecoded.ByteCodedDecoder;
import twinvm.regvm.bytecoded.ByteCodedInstructionSet;
import twinvm.regvm.bytecoded.ByteCodedMetadata;
import twinvm.regvm.bytecoded.ByteCodedMethod;
import twinvm.runtime.classes.GuestMethod;
import twinvm.translator.SourceMethod;
import twinvm.translator.backend.Backend;
import twinvm.translator.backend.TranslatedCode;
import twinvm.translator.backend.mir.AssemblyCode;
import twinvm.translator.pipeline.Pipeline;
import twinvm.translator.pipeline.TranslatorOptions;
import twinvm.workbench.machines.spi.GuestClassLookup;
import twinvm.workbench.machines.spi.TranslationDependencies;
import twinvm.workbench.machines.translated.SourceMaps;
import twinvm.workbench.machines.translated.TranslatedView;
import twinvm.workbench.machines.translated.TranslatingCodeSource;
import twinvm.workbench.machines.view.CodeView;

/** The code source of a byte-coded machine. */
final class ByteCodedSource extends TranslatingCodeSource<ByteCodedSource.Body> {
    /** A VM retains only {@code metadata}, unless it has a probe. */
    record Body(ByteCodedMetadata metadata, TranslatedCode translated) {}

    private final String name;
    private final ByteCodedInstructionSet set;
    private final Backend<AssemblyCode> backend;

    ByteCodedSource(
            String name,
            ByteCodedInstructionSet set,
            Backend<AssemblyCode> backend,
            TranslatorOptions options,
            TranslationDependencies dependencies,
            boolean retainsCode) {
        super(options, dependencies, retainsCode);
        this.name = name;
        this.set = set;
        this.backend = backend;
    }

    @Override
    public MachineDescriptor createDescriptor() {
        return new MachineDescriptor(
                name,
                set,
                (method, builder) -> ByteCodedDecoder.decode(getBody(method).metadata(), builder));
    }

    @Override
    protected Body translateMethod(GuestMethod method, TranslatorOptions options, GuestClassLookup classes) {
        SourceMethod source = GuestClassLookup.toSourceMethod(method);
        AssemblyCode translated = new Pipeline<>(backend, options, classes).translate(source);
        ByteCodedMethod code = AssemblyAdapter.assemble(set, source, translated, options.verify());
        SourceMap sourceMap = SourceMaps.of(method, translated, code.size(), classes);
        return new Body(new ByteCodedMetadata(method, code, sourceMap, translated.getKeptRegisters()), translated);
    }

    @Override
    protected CodeView createCodeView(GuestMethod method, Body body) {
        return new ByteCodedView(method, body.metadata(), new TranslatedView(method, body.translated()));
    }
}
