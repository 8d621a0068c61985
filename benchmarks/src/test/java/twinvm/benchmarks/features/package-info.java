/**
 * Times single library features under twinvm and under {@code java -Xint}. Start at {@link FeatureBenchmark}, which
 * launches a {@link FeatureRunner} in each. {@link Catalog} lists the rows.
 */
package twinvm.benchmarks.features;
