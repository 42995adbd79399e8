"""Files as people save them: one path from bytes to typed values, with every fault placed."""
