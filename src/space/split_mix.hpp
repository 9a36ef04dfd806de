// Scrambling 64 bits, for fingerprints and for noise.
#pragma once

#include <cstdint>

namespace gnomon::detail {

/// The output function of SplitMix64 (Steele, Lea and Flood, 2014).
inline std::uint64_t split_mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

}  // namespace gnomon::detail
