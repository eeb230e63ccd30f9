"""What is typed in the Command box and in the screen's boxes."""
