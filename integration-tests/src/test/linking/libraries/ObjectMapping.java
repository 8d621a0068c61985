import com.fasterxml.jackson.annotation.*;
import java.time.LocalDate;
import java.util.*;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Jackson maps records, beans, generics and a sealed hierarchy to JSON and back. */
public class ObjectMapping {
    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
    sealed interface Shape {}

    record Circle(double radius) implements Shape {}

    record Polygon(@JsonProperty("points") int[][] vertices, Optional<Color> color) implements Shape {}

    enum Color { RED, @JsonProperty("verde") GREEN }

    public static class Drawing<T> {
        @JsonProperty private LocalDate date = LocalDate.of(2024, 2, 29);
        public Map<Color, List<T>> layers = new TreeMap<>();
        private char grade = 'A';

        public char getGrade() {
            return grade;
        }

        public void setGrade(char grade) {
            if (grade > 'F') {
                throw new IllegalArgumentException("no such grade");
            }
            this.grade = grade;
        }
    }

    public static void main(String[] args) {
        JsonMapper mapper = new JsonMapper();
        var type = new TypeReference<Drawing<Shape>>() {};
        Drawing<Shape> drawing = new Drawing<>();
        drawing.layers.put(Color.GREEN, List.of(new Circle(1.5), new Polygon(new int[][] {{1, 2}}, Optional.of(Color.RED))));
        String json = mapper.writerFor(type).writeValueAsString(drawing);
        System.out.println(json);
        System.out.println(mapper.writerFor(type).writeValueAsString(mapper.readValue(json, type)).equals(json));
        for (String invalid : List.of("{\"grade\":\"Z\"}", "{\"layers\":{\"RED\":[{\"@type\":\"Line\"}]}}")) {
            try {
                mapper.readValue(invalid, type);
            } catch (JacksonException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
