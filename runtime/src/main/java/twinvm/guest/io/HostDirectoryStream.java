package twinvm.guest.io;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The entries of a directory. They are all read when it is opened, and filtered as the iterator reaches them. */
final class HostDirectoryStream implements DirectoryStream<Path> {
    private final String[] entries;
    private final Filter<? super Path> filter;
    private boolean closed;
    private boolean iteratorObtained;

    HostDirectoryStream(String[] entries, Filter<? super Path> filter) {
        this.entries = entries;
        this.filter = filter;
    }

    @Override
    public Iterator<Path> iterator() {
        if (closed || iteratorObtained) {
            throw new IllegalStateException(closed ? "Directory stream is closed" : "Iterator already obtained");
        }
        iteratorObtained = true;
        return new EntryIterator();
    }

    @Override
    public void close() {
        closed = true;
    }

    private final class EntryIterator implements Iterator<Path> {
        private int index;
        private @Nullable Path nextEntry;

        @Override
        public synchronized boolean hasNext() {
            try {
                while (nextEntry == null && !closed && index < entries.length) {
                    Path entry = new HostPath(entries[index++]);
                    nextEntry = filter.accept(entry) ? entry : null;
                }
            } catch (IOException e) {
                throw new DirectoryIteratorException(e);
            }
            return nextEntry != null;
        }

        @Override
        public synchronized Path next() {
            Path entry = hasNext() ? nextEntry : null;
            if (entry == null) {
                throw new NoSuchElementException();
            }
            nextEntry = null;
            return entry;
        }
    }
}
