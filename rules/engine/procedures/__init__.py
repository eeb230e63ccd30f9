"""The ways of rolling a task, one to a file. `base` says what each must give."""
