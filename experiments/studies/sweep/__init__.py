"""Which of these values should I print?"""
