"""The records that compiled code plays on. A Game holds all there is to know: a copy of it plays on."""
