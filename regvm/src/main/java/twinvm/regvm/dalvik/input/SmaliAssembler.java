package twinvm.regvm.dalvik.input;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.BaseRecognizer;
import org.antlr.runtime.CommonTokenStream;
import org.antlr.runtime.EarlyExitException;
import org.antlr.runtime.NoViableAltException;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.antlr.runtime.tree.CommonTreeNodeStream;
import org.jf.dexlib2.Opcodes;
import org.jf.dexlib2.writer.builder.DexBuilder;
import org.jf.dexlib2.writer.io.MemoryDataStore;
import org.jf.smali.InvalidToken;
import org.jf.smali.smaliFlexLexer;
import org.jf.smali.smaliParser;
import org.jf.smali.smaliTreeWalker;

/** Assembles one class from smali text. It drives smali's parser itself, whose own driver prints to the console. */
public final class SmaliAssembler {
    /** The first Android release with every opcode, and with spaces in names. */
    private static final int API_LEVEL = 30;

    private final String origin;

    private SmaliAssembler(String origin) {
        this.origin = origin;
    }

    /** @throws DexInputException at the first error, with its line */
    public static DexImage assemble(String origin, String text) {
        SmaliAssembler assembler = new SmaliAssembler(origin);
        try {
            return new DexImage(origin, assembler.writeDex(assembler.parse(assembler.tokenize(text))));
        } catch (DexInputException e) {
            throw e;
        } catch (RecognitionException | IOException | RuntimeException | AssertionError e) {
            throw new DexInputException(origin + ": cannot be assembled: " + getRootMessage(e));
        } catch (StackOverflowError e) {
            throw new DexInputException(origin + ": cannot be assembled: its values are nested too deeply");
        }
    }

    private CommonTokenStream tokenize(String text) {
        smaliFlexLexer lexer = new smaliFlexLexer(new StringReader(text), API_LEVEL);
        lexer.setSuppressErrors(true);
        CommonTokenStream tokens = new CommonTokenStream(lexer);
        tokens.fill();
        for (Token token : tokens.getTokens()) {
            if (token instanceof InvalidToken invalid) {
                throw createError(token.getLine(), invalid.getMessage() + ": " + token.getText());
            }
        }
        return tokens;
    }

    private CommonTreeNodeStream parse(CommonTokenStream tokens) throws RecognitionException {
        smaliParser parser = new smaliParser(tokens) {
            @Override
            public void displayRecognitionError(String[] tokenNames, RecognitionException e) {
                throw createError(this, e);
            }
        };
        parser.setApiLevel(API_LEVEL);
        CommonTreeNodeStream tree = new CommonTreeNodeStream(parser.smali_file().getTree());
        tree.setTokenStream(tokens);
        return tree;
    }

    private byte[] writeDex(CommonTreeNodeStream tree) throws RecognitionException, IOException {
        List<DexInputException> errors = new ArrayList<>(); // the walker would catch a thrown exception
        smaliTreeWalker walker = new smaliTreeWalker(tree) {
            @Override
            public void displayRecognitionError(String[] tokenNames, RecognitionException e) {
                errors.add(createError(this, e));
            }
        };
        DexBuilder dex = new DexBuilder(Opcodes.forApi(API_LEVEL));
        walker.setApiLevel(API_LEVEL);
        walker.setDexBuilder(dex);
        walker.smali_file();
        if (!errors.isEmpty()) {
            throw errors.get(0);
        }
        MemoryDataStore store = new MemoryDataStore();
        dex.writeTo(store);
        return store.getData();
    }

    private DexInputException createError(BaseRecognizer recognizer, RecognitionException e) {
        if (e instanceof NoViableAltException || e instanceof EarlyExitException) { // ANTLR would describe its grammar
            return createError(
                    e.line,
                    e.token.getType() == Token.EOF ? "unexpected end of file" : "unexpected " + e.token.getText());
        }
        return createError(e.line, recognizer.getErrorMessage(e, recognizer.getTokenNames()));
    }

    private DexInputException createError(int line, String message) {
        return new DexInputException(origin + ":" + Math.max(line, 1) + ": " + message);
    }

    private static String getRootMessage(Throwable failure) {
        if (failure.getCause() != null) {
            return getRootMessage(failure.getCause());
        }
        return failure.getMessage() == null ? "it is incomplete" : failure.getMessage();
    }
}
