"""The checks of the lessons' exercises, by number. Each is a function like a teacher's own.

Students' notebooks hold these numbers, so a number never changes its meaning.
"""

from . import lesson_1, lesson_2, lesson_3, lesson_4, lesson_5, lesson_6, lesson_7, lesson_8

LESSONS = [lesson_1, lesson_2, lesson_3, lesson_4, lesson_5, lesson_6, lesson_7, lesson_8]
EXERCISES = {number: check for lesson in LESSONS for number, check in lesson.EXERCISES.items()}
