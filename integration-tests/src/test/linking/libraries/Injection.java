import com.google.inject.*;
import com.google.inject.matcher.Matchers;
import com.google.inject.multibindings.Multibinder;
import com.google.inject.name.*;
import java.lang.annotation.*;
import java.util.*;

/** Guice injects constructors, fields and methods, intercepts a method and proxies a circular dependency. */
public class Injection {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Logged {}

    public interface Store {
        int getPrice(String item);
    }

    @Singleton
    public static class Warehouse implements Store {
        @Inject
        Warehouse(Checkout checkout) {}

        @Logged
        @Override
        public int getPrice(String item) {
            return item.length();
        }
    }

    public static class Checkout {
        @Inject @Named("tax") private int tax;
        final Store store;
        Set<String> items;

        @Inject
        Checkout(Store store) {
            this.store = store;
        }

        @Inject
        void setItems(Set<String> items) {
            this.items = items;
        }
    }

    public static void main(String[] args) {
        Injector injector = Guice.createInjector(new AbstractModule() {
            @Override
            protected void configure() {
                bind(Store.class).to(Warehouse.class);
                Multibinder.newSetBinder(binder(), String.class).addBinding().toInstance("lamp");
                bindInterceptor(Matchers.any(), Matchers.annotatedWith(Logged.class), call -> {
                    System.out.println(call.getMethod().getName() + Arrays.toString(call.getArguments()));
                    return (Integer) call.proceed() * 10;
                });
            }

            @Provides
            @Named("tax")
            int provideTax() {
                return 3;
            }
        });
        Store store = injector.getInstance(Store.class);
        Checkout checkout = injector.getInstance(Checkout.class);
        System.out.println(checkout.store == store);
        checkout.items.forEach(item -> System.out.println(store.getPrice(item) + checkout.tax));
        try {
            injector.getInstance(Runnable.class);
        } catch (ConfigurationException e) {
            e.getErrorMessages().forEach(message -> System.out.println(message.getMessage()));
        }
    }
}
