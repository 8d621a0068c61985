package twinvm.workbench.timing;

import java.util.List;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A positive quantity with its uncertainty. The error is relative, so that it is the standard error of the quantity's
 * logarithm (the delta method); ratios and geometric means are then sums, whose errors add in quadrature. Degrees of
 * freedom combine by the Welch–Satterthwaite equation.
 *
 * @param value the best estimate
 * @param relativeError its standard error as a fraction of the value
 * @param degreesOfFreedom the degrees of freedom behind that error
 */
public record Estimate(double value, double relativeError, double degreesOfFreedom) {
    /** The probability that an interval holds the true value. */
    public static final double CONFIDENCE = 0.95;

    /** One fork cannot show how much forks differ, so its interval assumes this relative standard deviation. */
    public static final double ASSUMED_FORK_ERROR = 0.05;

    /** With this many degrees of freedom, Student's distribution is practically normal. */
    private static final double NORMAL_DEGREES_OF_FREEDOM = 1_000;

    /** The mean of two or more independent samples. */
    public static Estimate ofMean(double... samples) {
        double mean = StatUtils.mean(samples);
        return new Estimate(mean, Math.sqrt(StatUtils.variance(samples) / samples.length) / mean, samples.length - 1);
    }

    /** The mean of one host JVM's samples. They share its compiled code, so they cannot show how forks differ. */
    public static Estimate ofSingleFork(double... samples) {
        return (samples.length == 1 ? ofExact(samples[0]) : ofMean(samples)).withError(ASSUMED_FORK_ERROR);
    }

    /** A count, or anything else that has no error. */
    public static Estimate ofExact(double value) {
        return new Estimate(value, 0, NORMAL_DEGREES_OF_FREEDOM);
    }

    /** The geometric mean of independent estimates. Its error is theirs; it says nothing about other programs. */
    public static Estimate ofGeometricMean(List<Estimate> estimates) {
        return estimates.stream()
                .map(estimate -> estimate.raiseTo(1.0 / estimates.size()))
                .reduce(ofExact(1), Estimate::multiplyBy);
    }

    /** The ratio of this estimate to an independent one. */
    public Estimate divideBy(Estimate other) {
        return multiplyBy(other.raiseTo(-1));
    }

    /** This estimate with a further, independent source of error. */
    Estimate withError(double additionalError) {
        return multiplyBy(new Estimate(1, additionalError, NORMAL_DEGREES_OF_FREEDOM));
    }

    /** The lower end of the confidence interval. */
    public double getLowerBound() {
        return value / computeMargin();
    }

    /** The upper end of the confidence interval. */
    public double getUpperBound() {
        return value * computeMargin();
    }

    /** For a ratio: whether its interval excludes 1. */
    public boolean isSignificant() {
        return getLowerBound() > 1 || getUpperBound() < 1;
    }

    private double computeMargin() {
        return Math.exp(relativeError
                * new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability((1 + CONFIDENCE) / 2));
    }

    private Estimate raiseTo(double exponent) {
        return new Estimate(Math.pow(value, exponent), relativeError * Math.abs(exponent), degreesOfFreedom);
    }

    private Estimate multiplyBy(Estimate other) {
        double combined = Math.hypot(relativeError, other.relativeError);
        if (combined == 0) {
            return ofExact(value * other.value);
        }
        double spread = Math.pow(relativeError / combined, 4) / degreesOfFreedom
                + Math.pow(other.relativeError / combined, 4) / other.degreesOfFreedom;
        return new Estimate(value * other.value, combined, 1 / spread);
    }
}
