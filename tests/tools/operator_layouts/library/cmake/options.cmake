# This folder and common/ mark the root of an operator library.
