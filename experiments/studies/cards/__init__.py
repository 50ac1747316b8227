"""What is each card worth, and what should be done about it?"""
