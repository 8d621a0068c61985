import java.io.*;
import java.util.*;
import javax.xml.XMLConstants;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.parsers.*;
import javax.xml.stream.*;
import javax.xml.transform.*;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.*;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.w3c.dom.bootstrap.DOMImplementationRegistry;
import org.w3c.dom.ls.DOMImplementationLS;
import org.xml.sax.InputSource;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** The APIs of java.xml, and the parts of other modules that use them. */
public class Xml {
    static final String TEXT = "<!DOCTYPE list [<!ENTITY two '2'>]><list><n id='a'>1</n><n>&two;</n></list>";

    public static void main(String[] args) throws Exception {
        Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(toSource(TEXT));
        Checks.print("xpath", () -> XPathFactory.newInstance().newXPath().evaluate("sum(//n) * count(//@id)", document));
        Checks.print("serializer", () -> {
            StringWriter text = new StringWriter();
            Transformer identity = TransformerFactory.newInstance().newTransformer();
            identity.setOutputProperty(OutputKeys.INDENT, "yes");
            identity.transform(new DOMSource(document), new StreamResult(text));
            return text;
        });
        Checks.print("load and save", () -> {
            var implementation = (DOMImplementationLS) DOMImplementationRegistry.newInstance().getDOMImplementation("LS");
            return implementation.createLSSerializer().writeToString(document.getDocumentElement());
        });
        Checks.print("malformed", () -> {
            SAXParserFactory.newInstance().newSAXParser().parse(toSource("<a><b></a>"), new DefaultHandler());
            return "accepted";
        });
        Checks.print("streaming", () -> {
            StringWriter text = new StringWriter();
            XMLEventWriter writer = XMLOutputFactory.newInstance().createXMLEventWriter(text);
            writer.add(XMLInputFactory.newInstance().createXMLEventReader(new StringReader("<a x='1'>&lt;<b/></a>")));
            writer.close();
            return text;
        });
        Checks.print("schema", () -> {
            String schema = "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='n' type='byte'/></schema>";
            try {
                SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
                        .newSchema(new StreamSource(new StringReader(schema)))
                        .newValidator()
                        .validate(new StreamSource(new StringReader("<n>300</n>")));
                return "valid";
            } catch (SAXParseException e) {
                return e.getMessage();
            }
        });
        Checks.print("duration", () -> DatatypeFactory.newInstance().newDuration("P1Y2M").multiply(7));
        Checks.print("properties", () -> {
            Properties properties = new Properties();
            properties.setProperty("key", "<value>");
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            properties.storeToXML(bytes, null);
            properties.clear();
            properties.loadFromXML(new ByteArrayInputStream(bytes.toByteArray()));
            return properties;
        });
    }

    static InputSource toSource(String text) {
        return new InputSource(new StringReader(text));
    }
}
