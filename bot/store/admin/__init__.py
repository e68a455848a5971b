"""What admins, hosts and members can do to the record."""
