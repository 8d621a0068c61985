package twinvm.lecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import twinvm.lecture.report.BenchPage;
import twinvm.runtime.VmFlags;
import twinvm.runtime.VmOptions;
import twinvm.runtime.classes.GuestClass;
import twinvm.runtime.heap.GcCause;
import twinvm.runtime.heap.PromotionReason;
import twinvm.runtime.heap.SpaceDescriptor;
import twinvm.runtime.management.options.CollectorRegistry;
import twinvm.runtime.threads.GuestThread;
import twinvm.workbench.Category;
import twinvm.workbench.Machine;
import twinvm.workbench.machines.Machines;

class MessageCatalogTest {
    @Test
    void everyLanguageHasTheSameKeysAndPlaceholders() {
        for (Language language : Language.values()) {
            assertThat(findPlaceholders(language)).isEqualTo(findPlaceholders(Language.EN));
        }
    }

    @Test
    void everyDisplayedEnumConstantHasAMessage() {
        Map<String, Enum<?>[]> constantsByPrefix = Map.of(
                "cause.", GcCause.values(),
                "object.promoted.", PromotionReason.values(),
                "thread.", GuestThread.State.values(),
                "classes.", GuestClass.State.values(),
                "category.", Category.values(),
                "bench.", BenchPage.Metric.values());
        Map<Object, Object> messages = new MessageCatalog(Language.EN).toMap();
        constantsByPrefix.forEach((prefix, constants) -> assertThat(constants)
                .allSatisfy(constant -> assertThat(messages).containsKey(prefix + constant.name())));
    }

    /** Excludes singular forms, which are optional. */
    private static Map<String, Set<String>> findPlaceholders(Language language) {
        MessageCatalog messages = new MessageCatalog(language);
        return messages.toMap().keySet().stream()
                .map(String::valueOf)
                .filter(key -> !key.endsWith(".one"))
                .collect(Collectors.toMap(
                        key -> key,
                        key -> Pattern.compile("\\{\\w+}")
                                .matcher(messages.getMessage(key))
                                .results()
                                .map(MatchResult::group)
                                .collect(Collectors.toSet())));
    }

    @Test
    void everyMachineHasItsNamesAndFrameLabels() {
        for (Machine machine : Machine.values()) {
            String key = "machine." + Machines.get(machine).getName();
            Map<Object, Object> messages = new MessageCatalog(Language.EN).toMap();
            assertThat(messages).containsKeys(key, key + ".code", key + ".only", key + ".adjective");
            for (String area :
                    Machines.get(machine).getInstructionSet().getFrameDisplay().areas()) {
                assertThat(messages).containsKey("frame." + area);
            }
        }
    }

    @Test
    void everySpaceOfEveryCollectorHasAMessage() {
        for (String collector : CollectorRegistry.getNames()) {
            VmOptions options = new VmOptions();
            VmFlags.apply(List.of("--heap=" + collector), options);
            for (SpaceDescriptor space : options.memory.heap.createHeap().getSpaces()) {
                assertThat(new MessageCatalog(Language.EN).getMessage("space." + space.id()))
                        .isNotBlank();
            }
        }
    }
}
