"""What the tests share: a clean home folder, ways to run the program, a fake terminal, and golden files."""
