#pragma once

namespace parloom::generator {

/// Writes these files into the working folder, and returns whether it could:
///   program.c or program.cpp   several nests
///   callees.c, edited.c        the functions in a second file, before and after an edit
///   options                    the compiler's
///   parloom.plan               lists every loop; missing if the program is to be trained
///   independent                the loops that could run on threads on input 0, one a line
bool writeLoopProgram(unsigned seed, bool forMpi);

} // namespace parloom::generator
