"""Run students' notebooks in confinement."""
