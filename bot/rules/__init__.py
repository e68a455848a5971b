"""The rules of the record, as pure functions of the stored facts."""
