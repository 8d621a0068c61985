/**
 * The method area: loaded classes, their fields and methods, and the loaders that own them. Start at
 * {@link MethodArea}, which finds a class by name, and {@link ClassDefiner}, which derives it from its definition. Then
 * read {@link FieldLayout} and {@link MethodTables}.
 *
 * <p>A class comes from a {@link twinvm.runtime.classfile.ClassDefinition}, whatever its file format. The bodies of its
 * methods stay in the definition until an engine requests them.
 *
 * <p>Invariant: a definition that traps or fails consumes no class id and no method id, so it can be repeated.
 *
 * <p>Uses {@code classfile}, {@code modules}, {@code heap} and {@code trap}. It runs no guest code: user-defined loaders
 * are called through {@link MethodArea.Delegation}.
 */
@NullMarked
package twinvm.runtime.classes;

import org.jspecify.annotations.NullMarked;
