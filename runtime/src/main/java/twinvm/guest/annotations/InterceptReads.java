package twinvm.guest.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes the target's own code call this getter wherever it reads a field. The substitution's code still reads the field. */
@Target(ElementType.METHOD)
public @interface InterceptReads {
    /** The name of the field. */
    String value();
}
