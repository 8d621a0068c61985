import java.io.*;
import java.lang.reflect.Proxy;
import java.sql.*;
import java.text.MessageFormat;
import java.time.Instant;
import java.util.*;
import java.util.logging.*;
import javax.sql.rowset.*;
import javax.sql.rowset.serial.SerialClob;

/** java.sql with an in-memory driver, rowsets, and the configuration of java.logging. */
public class Sql {
    /** Connects to nothing: a connection only reports its URL as its catalog. */
    static final class MemoryDriver implements Driver {
        @Override
        public Connection connect(String url, Properties info) {
            Class<?>[] interfaces = {Connection.class};
            return acceptsURL(url)
                    ? (Connection) Proxy.newProxyInstance(Connection.class.getClassLoader(), interfaces, (_, _, _) -> url)
                    : null;
        }

        @Override
        public boolean acceptsURL(String url) {
            return url.startsWith("jdbc:memory:");
        }

        @Override
        public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
            return new DriverPropertyInfo[0];
        }

        @Override
        public int getMajorVersion() {
            return 1;
        }

        @Override
        public int getMinorVersion() {
            return 0;
        }

        @Override
        public boolean jdbcCompliant() {
            return false;
        }

        @Override
        public Logger getParentLogger() {
            return Logger.getGlobal();
        }
    }

    public static void main(String[] args) throws Exception {
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        DriverManager.registerDriver(new MemoryDriver());
        Checks.print("connection", () -> DriverManager.getConnection("jdbc:memory:one").getCatalog());
        Checks.print("no driver", () -> DriverManager.getConnection("jdbc:absent:"));
        Checks.print("drivers", () -> DriverManager.drivers().map(Object::getClass).toList());
        Checks.print("timestamp", () -> Timestamp.valueOf("2020-02-29 12:00:00.5").toInstant());
        Checks.print("clob", () -> new SerialClob("abcdef".toCharArray()).getSubString(2, 3));
        Checks.print("serialized", () -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(List.of(java.sql.Date.valueOf("2020-01-02"), JDBCType.BLOB));
            }
            return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        });
        printRowSet();
        printLogging();
    }

    static void printRowSet() throws Exception {
        RowSetMetaDataImpl columns = new RowSetMetaDataImpl();
        columns.setColumnCount(1);
        columns.setColumnName(1, "amount");
        columns.setColumnType(1, Types.INTEGER);
        WebRowSet rows = RowSetProvider.newFactory().createWebRowSet();
        rows.setMetaData(columns);
        rows.moveToInsertRow();
        rows.updateInt("amount", 42);
        rows.insertRow();
        rows.moveToCurrentRow();
        Checks.print("rowset", () -> rows.first() + " " + rows.getBigDecimal(1));
        Checks.print("bad column", () -> rows.getInt(2));
        Checks.print("as XML", () -> {
            StringWriter text = new StringWriter();
            rows.writeXml(text);
            return text.toString().replaceAll("(?s).*<data>|\\s", "");
        });
    }

    static void printLogging() throws Exception {
        String configuration = "handlers=java.util.logging.MemoryHandler\n"
                + "java.util.logging.MemoryHandler.target=java.util.logging.StreamHandler\nsql.level=FINE";
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(configuration.getBytes()));
        Logger logger = Logger.getLogger("sql.query");
        Checks.print("configured", () -> logger.isLoggable(Level.FINE) + " " + Logger.getLogger("").getHandlers()[0]);
        List<LogRecord> records = new ArrayList<>();
        logger.setFilter(record -> record.getSourceMethodName() != null && records.add(record));
        System.getLogger("sql.query").log(System.Logger.Level.DEBUG, "{0} rows", 1200);
        LogRecord record = records.getFirst();
        record.setInstant(Instant.EPOCH);
        Checks.print("simple", () -> new SimpleFormatter().format(record));
        Checks.print("XML", () -> new XMLFormatter().format(record).replaceAll("<thread>.*|\\s", ""));
        Checks.print("localized", () -> MessageFormat.format("{0}", Level.SEVERE.getLocalizedName()));
    }
}
