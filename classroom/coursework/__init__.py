"""Changes that set scoring going: essays brought in, drafts handed in, a task reworded."""
