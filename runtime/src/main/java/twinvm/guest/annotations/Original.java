package twinvm.guest.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Keeps a replaced body callable, under the name of this native method. */
@Target(ElementType.METHOD)
public @interface Original {
    /** The name of the replaced method. */
    String value();
}
