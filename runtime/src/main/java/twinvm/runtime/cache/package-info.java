/**
 * Results that outlive a process. {@link UserCache} stores them in the user's cache directory, each under a {@link
 * CacheKey}. A {@link CachePack} keeps many small results in one entry.
 * A cache only saves time: every failure is a miss, and no output may depend on a hit. Uses no other
 * package.
 */
@NullMarked
package twinvm.runtime.cache;

import org.jspecify.annotations.NullMarked;
