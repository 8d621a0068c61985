package twinvm.guest.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Replaces the body of the target's method with the same descriptor. */
@Target(ElementType.METHOD)
public @interface Substitute {
    /** The name of the method, if it is not this one's: {@code <clinit>}, for example. */
    String value() default "";
}
