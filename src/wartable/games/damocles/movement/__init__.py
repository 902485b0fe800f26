"""The Movement and Consolidation phases."""
