"""What the live lessons run in a student's browser. Start at main.js, and then worker.js."""
