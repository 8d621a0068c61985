package twinvm.dispatch.operations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks the method whose body defines an {@link Operation}. */
@Target(ElementType.METHOD)
@interface Implements {
    Operation value();
}
