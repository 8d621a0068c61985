package twinvm.guest.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import twinvm.guest.linking.ClassLoading;

/** Implements {@code Field}'s getters and setters, once the library has checked access. */
final class UnsafeFieldAccessor implements ReflectionAliases.FieldAccessor {
    private final ReflectionAliases.Unsafe unsafe = ReflectionAliases.Unsafe.getUnsafe();
    private final Field field;
    private final Class<?> type;
    private final boolean isPrimitive;

    /** Any smaller value fills a whole word of its object, so it can be read and written as an int. */
    private final boolean isWide;

    private final boolean mayWrite;
    private final @Nullable Object statics;
    private final long offset;

    UnsafeFieldAccessor(Field field, boolean mayWrite) {
        this.field = field;
        this.mayWrite = mayWrite;
        type = field.getType();
        isPrimitive = type.isPrimitive();
        isWide = type == long.class || type == double.class;
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        if (isStatic) {
            ClassLoading.initialize(field.getDeclaringClass());
        }
        statics = isStatic ? unsafe.staticFieldBase(field) : null;
        offset = isStatic ? unsafe.staticFieldOffset(field) : unsafe.objectFieldOffset(field);
    }

    public @Nullable Object get(Object object) {
        Object base = getBase(object, true);
        if (!isPrimitive) {
            return unsafe.getReference(base, offset);
        }
        return PrimitiveConversions.fromBits(isWide ? unsafe.getLong(base, offset) : unsafe.getInt(base, offset), type);
    }

    public void set(Object object, @Nullable Object value) throws IllegalAccessException {
        store(object, value, null);
    }

    private Object getAs(Class<?> requestedType, Object object) {
        Object value = isPrimitive ? PrimitiveConversions.widen(get(object), requestedType) : null;
        if (value == null) {
            throw new IllegalArgumentException("Attempt to get " + type.getName() + " field \"" + getQualifiedName()
                    + "\" with illegal data type conversion to " + requestedType.getName());
        }
        return value;
    }

    /** {@code primitiveType} is the parameter type of the typed setter that was called; null for {@link #set}. */
    private void store(Object object, @Nullable Object value, @Nullable Class<?> primitiveType)
            throws IllegalAccessException {
        Object base = getBase(object, false);
        Object widened = isPrimitive ? PrimitiveConversions.widen(value, type) : null;
        boolean fits =
                widened != null || (!isPrimitive && primitiveType == null && (value == null || type.isInstance(value)));
        if (!mayWrite && (fits || primitiveType == null)) {
            throw new IllegalAccessException(formatSetError(value, primitiveType));
        } else if (!fits) {
            throw new IllegalArgumentException(formatSetError(value, primitiveType));
        } else if (widened == null) {
            unsafe.putReference(base, offset, value);
        } else if (isWide) {
            unsafe.putLong(base, offset, PrimitiveConversions.toBits(widened));
        } else {
            unsafe.putInt(base, offset, (int) PrimitiveConversions.toBits(widened));
        }
    }

    private Object getBase(Object object, boolean isRead) {
        if (statics != null) {
            return statics;
        }
        if (!field.getDeclaringClass().isInstance(Objects.requireNonNull(object))) {
            throw new IllegalArgumentException(
                    isRead
                            ? "Can not get " + formatField() + " on "
                                    + object.getClass().getName()
                            : formatSetError(object, null));
        }
        return object;
    }

    private String formatSetError(@Nullable Object value, @Nullable Class<?> primitiveType) {
        String valueType = value == null ? "null value" : value.getClass().getName();
        return "Can not set " + formatField() + " to "
                + (primitiveType == null ? valueType : "(" + primitiveType.getName() + ")" + value);
    }

    private String formatField() {
        String modifiers = Modifier.toString(field.getModifiers() & (Modifier.STATIC | Modifier.FINAL));
        return (modifiers.isEmpty() ? "" : modifiers + " ") + type.getName() + " field " + getQualifiedName();
    }

    private String getQualifiedName() {
        return field.getDeclaringClass().getName() + "." + field.getName();
    }

    public boolean getBoolean(Object object) {
        return (Boolean) getAs(boolean.class, object);
    }

    public byte getByte(Object object) {
        return (Byte) getAs(byte.class, object);
    }

    public char getChar(Object object) {
        return (Character) getAs(char.class, object);
    }

    public short getShort(Object object) {
        return (Short) getAs(short.class, object);
    }

    public int getInt(Object object) {
        return (Integer) getAs(int.class, object);
    }

    public long getLong(Object object) {
        return (Long) getAs(long.class, object);
    }

    public float getFloat(Object object) {
        return (Float) getAs(float.class, object);
    }

    public double getDouble(Object object) {
        return (Double) getAs(double.class, object);
    }

    public void setBoolean(Object object, boolean value) throws IllegalAccessException {
        store(object, value, boolean.class);
    }

    public void setByte(Object object, byte value) throws IllegalAccessException {
        store(object, value, byte.class);
    }

    public void setChar(Object object, char value) throws IllegalAccessException {
        store(object, value, char.class);
    }

    public void setShort(Object object, short value) throws IllegalAccessException {
        store(object, value, short.class);
    }

    public void setInt(Object object, int value) throws IllegalAccessException {
        store(object, value, int.class);
    }

    public void setLong(Object object, long value) throws IllegalAccessException {
        store(object, value, long.class);
    }

    public void setFloat(Object object, float value) throws IllegalAccessException {
        store(object, value, float.class);
    }

    public void setDouble(Object object, double value) throws IllegalAccessException {
        store(object, value, double.class);
    }
}
