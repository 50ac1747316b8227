"""Is my change for the better?"""
