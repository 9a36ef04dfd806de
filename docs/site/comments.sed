# Prepares a header's comments for Doxygen.

# The plain comment that opens a header describes the file. Dropping the pragma keeps the lines' numbers.
1i /// @file
1,/^#/s|^//|///|
/^#pragma once/d

# Doxygen finds no first sentence in a comment that runs on from the brace of a group.
s|/// *\(@[{}]\)$|/** \1 */|

# A wrapped line that happens to start with a sign or a number is no list and no quotation.
s#^\( */// \)\([-+*>] \|[0-9][0-9]*\.\)#\1\&zwj;\2#
