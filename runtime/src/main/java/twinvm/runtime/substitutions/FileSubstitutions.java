package twinvm.runtime.substitutions;

/** The substitutions for files and entropy. */
final class FileSubstitutions {
    private FileSubstitutions() {}

    static void addTo(SubstitutionRegistry registry) {
        registry.addSubstitution("io/SeedGeneratorSubstitution", "sun/security/provider/SeedGenerator");
        registry.addAlias("io/HostFileSystem$Globs", "sun/nio/fs/Globs");
        registry.addAlias("io/HostChannels$Descriptor", "java/io/FileDescriptor");
        registry.addAlias("io/HostChannels$Synchronous", "sun/nio/ch/FileChannelImpl");
        registry.addAlias("io/HostChannels$Asynchronous", "sun/nio/ch/SimpleAsynchronousFileChannelImpl");
        registry.addAlias("io/HostChannels$Pool", "sun/nio/ch/ThreadPool");
        registry.addAlias("io/HostChannels$Mode", "java/nio/channels/FileChannel$MapMode");
        registry.addSubstitution("io/HostChannels$ExtendedModes", "jdk/internal/misc/ExtendedMapMode");
        registry.addSubstitution("io/FileSystemSubstitutions$Lookup", "java/nio/file/FileSystems");
        registry.addSubstitution("io/FileSystemSubstitutions$BuiltIn", "sun/nio/fs/DefaultFileSystemProvider");
        registry.addSubstitution("io/FileSystemSubstitutions$ContentTypes", "sun/nio/fs/DefaultFileTypeDetector");
    }
}
