package twinvm.runtime.trap;

/**
 * The superclass of a class of slow paths, which is never instantiated. A slow path is taken rarely but many times, so
 * HotSpot would inline it into every instruction of every hot method, and take several times as long to compile them.
 * But within a method that it is already inlining, it does not inline the methods of an exception class.
 */
public abstract class OutOfLine extends Throwable {
    private static final long serialVersionUID = 1L;

    protected OutOfLine() {}
}
