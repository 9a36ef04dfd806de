// What a file is to hold, as every rank knows it, and writing that from all of them.
#pragma once

#include <gnomon/io/state_file.hpp>

#include "hdf5.hpp"

namespace gnomon::detail {

/// A dataset with a row for each element, of which each rank has its own.
struct SpreadArray {
  const Recipe* horizontal;
  hdf5::Shape shape;
  hdf5::Number number;
  std::function<HostBytes()> values;
};

using Attributes = std::map<std::string, hdf5::Attribute>;

/// A group, unless it has a table or an array.
struct Object {
  Attributes attributes;
  std::vector<double> table = {};
  std::optional<SpreadArray> array = {};
};

struct Document {
  /// By path. The root's is "/", and groups on the way to others need not be listed.
  std::map<std::string, Object> objects;
  /// Whether rows are in the order of `row_major_number`, not in the mesh's own.
  bool is_row_major = false;
};

/// Collective. Each dataset gains the attribute "crc32".
void write_document(const std::string& path, const Document& document, bool compress,
                    const Communicator& comm);

/// The values as a dataset of such numbers holds them.
HostBytes bytes_as(hdf5::Number number, std::vector<double> values);

inline hdf5::Number real_number(bool is_single) {
  return is_single ? hdf5::Number::real32 : hdf5::Number::real64;
}

}  // namespace gnomon::detail
