#pragma once

/// Declares the C++ library's own function under the name `library_SYMBOL`.
#define LIBRARY(Result, symbol, ...) Result library_##symbol(__VA_ARGS__) __asm__(#symbol)
