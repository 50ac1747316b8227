"""Which table of bots plays as the designers' real evenings went?"""
