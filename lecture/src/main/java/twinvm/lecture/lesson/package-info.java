/**
 * The lessons. Each is a directory under the resource {@code lessons}, which {@link Lesson} reads. {@link LessonResult}
 * runs its program and renders its explanation from the {@link LessonMetrics} of the runs, so no measured value is
 * hard-coded. {@link LessonPrinter} prints a lesson to a terminal, and {@link LessonSite} writes it as web pages.
 */
@NullMarked
package twinvm.lecture.lesson;

import org.jspecify.annotations.NullMarked;
