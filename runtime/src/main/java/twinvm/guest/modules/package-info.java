/**
 * Substitutions for the module system and the built-in class loaders, which HotSpot initializes before {@code main} at
 * a cost of over a million bytecodes. Here each part is initialized on first use. Start at {@link ModuleLookup},
 * {@link BootModules} and {@link BuiltInLoaders}.
 *
 * <p>The VM resolves the boot layer and loads its classes and those of the class path; the guest's built-in loaders
 * delegate to it. The VM keeps all of the JDK's classes in one namespace, and the guest sees the loader of each one's
 * module.
 */
@NullMarked
package twinvm.guest.modules;

import org.jspecify.annotations.NullMarked;
