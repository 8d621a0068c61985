package twinvm.dispatch.operations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks an operation that has no case in the main loop, and is single-stepped: it has no fast path, or one that is not
 * worth its share of the loop's size limit.
 */
@Target(ElementType.METHOD)
@interface Rare {}
