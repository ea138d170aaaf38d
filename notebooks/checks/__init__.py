"""The checks for the lessons' exercises, by exercise number.

A check is written like a teacher's own: it takes the student's answer, raises AssertionError with
a hint if the answer is wrong, and otherwise returns a remark to show after "right!".

Students' saved notebooks contain these numbers, so never give a number to a different exercise.
"""

from . import lesson_1, lesson_2, lesson_3, lesson_4, lesson_5, lesson_6, lesson_7, lesson_8

LESSONS = [lesson_1, lesson_2, lesson_3, lesson_4, lesson_5, lesson_6, lesson_7, lesson_8]
EXERCISES = {number: check for lesson in LESSONS for number, check in lesson.EXERCISES.items()}
