"""What every room needs of the machine: errors and the log, the user's folders, memory."""
