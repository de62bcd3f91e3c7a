"""Problems made from other problems."""
