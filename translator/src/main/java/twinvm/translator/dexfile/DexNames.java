package twinvm.translator.dexfile;

import java.util.Map;
import java.util.regex.Pattern;
import org.jf.dexlib2.iface.reference.FieldReference;
import org.jf.dexlib2.iface.reference.MethodReference;
import org.jf.dexlib2.writer.pool.DexPool;
import twinvm.translator.desugar.ApiLevel;
import twinvm.translator.desugar.UnsupportedFeatureException;

/** Dex allows fewer characters in a name than a class file does, whether the name is declared or only used. */
final class DexNames {
    private static final String SIMPLE =
            "[-$\\w\\xa1-\\u1fff\\u2010-\\u2027\\u2030-\\ud7ff\\ue000-\\uffef\\x{10000}-\\x{10ffff}]++";
    private static final Pattern MEMBER = Pattern.compile("<(cl)?init>|" + SIMPLE);
    private static final Pattern TYPE = Pattern.compile("V|\\[{0,255}([ZBCSIFJD]|L" + SIMPLE + "(/" + SIMPLE + ")*+;)");

    /** The characters that dex 040 added. */
    private static final Pattern SPACE = Pattern.compile("[ \\xa0\\u2000-\\u200a\\u202f]");

    private DexNames() {}

    /** Returns whether a name has a space, for which the file must be dex 040. */
    static boolean checkNames(DexPool pool, ApiLevel api) {
        boolean hasSpaces = false;
        for (Map.Entry<? extends CharSequence, Integer> type : pool.typeSection.getItems()) {
            hasSpaces |= checkName(TYPE, type.getKey(), api);
        }
        for (Map.Entry<? extends FieldReference, Integer> field : pool.fieldSection.getItems()) {
            hasSpaces |= checkName(MEMBER, field.getKey().getName(), api);
        }
        for (Map.Entry<? extends MethodReference, Integer> method : pool.methodSection.getItems()) {
            hasSpaces |= checkName(MEMBER, method.getKey().getName(), api);
        }
        return hasSpaces;
    }

    private static boolean checkName(Pattern form, CharSequence name, ApiLevel api) {
        if (form.matcher(name).matches()) {
            return false;
        } else if (!form.matcher(SPACE.matcher(name).replaceAll("_")).matches()) {
            throw new UnsupportedFeatureException("dex does not allow the name '" + name + "'");
        } else if (!api.hasSpacesInNames()) {
            throw new UnsupportedFeatureException("dex does not allow the name '" + name + "' below --min-api 30");
        }
        return true;
    }
}
