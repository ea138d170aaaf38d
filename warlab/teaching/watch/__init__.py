"""`watch` and `%%watch`: record a student's program, and step through it in a widget.

Start at watch.py. The work has two stages.

Recording: programs.py starts a function, a script or a cell under a Recorder (recorder.py), which
saves a step for each line. variables.py copies the variables for a step, with the help of
card_detection.py and introspection.py. printed_output.py holds what the program prints, and
endings.py says how the run ended.

Showing: widget_data.py packs the steps for watch.js, with the code from listings.py and the cards
that highlights.py marks. step_html.py draws one step as a snapshot.
"""
