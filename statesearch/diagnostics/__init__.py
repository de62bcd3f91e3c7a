"""Explaining to the user why a search was slow or found nothing."""
