"""Small compiled pieces of judgement that bots are built from. They read cards through their clauses."""
