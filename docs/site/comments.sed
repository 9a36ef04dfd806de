# Prepares a header's comments for Doxygen.

# The plain comment that opens a header describes the file. Dropping the pragma keeps the lines' numbers.
1i /// @file
1,/^#/s|^//|///|
/^#pragma once/d

# Doxygen finds no first sentence in a comment that runs on from the brace of a group.
s|/// *\(@[{}]\)$|/** \1 */|

# A wrapped line that happens to start with a number or a minus sign is no item of a list.
s|^\( */// [0-9][0-9]*\)\.|\1\\.|
s|^\( */// \)- |\1\&minus; |
