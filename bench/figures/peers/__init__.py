"""Other tools on the same jobs. Each is a program that prints its figures as a line of JSON."""
