package twinvm.guest.annotations;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Declares a member that the target already has, so that guest code can name it. */
@Target({ElementType.FIELD, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface Alias {}
