"""Shorthands for building IR."""
