// What a file may ask of its reader. docs/reference/files.md states these limits.
#include <zlib.h>

#include <algorithm>
#include <numeric>

#include "hdf5.hpp"

namespace gnomon::detail::hdf5 {
namespace {

double values_in(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), 1.0, [](double product, hsize_t extent) {
    return product * static_cast<double>(extent);
  });
}

std::vector<H5Z_filter_t> filters_of(hid_t options) {
  std::vector<H5Z_filter_t> filters(
      static_cast<std::size_t>(std::max(H5Pget_nfilters(options), 0)));
  for (unsigned k = 0; k < filters.size(); ++k)
    filters[k] = H5Pget_filter2(options, k, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
  return filters;
}

// It keeps nothing of the result, and stops as soon as there is too much.
bool inflates_to(std::size_t size, std::vector<Bytef>& deflated) {
  z_stream stream = {};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  stream.next_in = deflated.data();
  stream.avail_in = static_cast<uInt>(deflated.size());
  Bytef discarded[1 << 15];
  int status = Z_OK;
  while (status == Z_OK && stream.total_out <= size) {
    stream.next_out = discarded;
    stream.avail_out = sizeof discarded;
    status = inflate(&stream, Z_NO_FLUSH);
  }
  inflateEnd(&stream);
  return status == Z_STREAM_END && stream.total_out == size;
}

}  // namespace

void Node::refuse(const std::string& excess) const {
  const std::string reason = "it has " + excess + ", which is past Gnomon's limit";
  if (m_context->is_for_writing) fail_because(reason + ". Put less in one file");
  throw UnsupportedFile(concatenate("Cannot read \"", m_context->shown, "\": ", reason,
                                    ". Copy the fields that you need to a new file."));
}

void Node::spend(std::size_t names, std::size_t bytes) const {
  m_context->names += names;
  m_context->bytes += bytes;
  if (m_context->names > most_names)
    refuse(concatenate("more than ", most_names, " objects and attributes"));
  if (m_context->bytes > most_attribute_mebibytes << 20)
    refuse(concatenate("more than ", most_attribute_mebibytes, " MiB of names and attributes"));
}

void Node::check_count(std::size_t count, const char* things) const {
  if (count > most_members)
    refuse(concatenate("more than ", most_members, ' ', things, " in ", name()));
}

// Links may form a cycle, so depth is that of the way taken.
std::size_t Node::depth_of(const std::string& path) const {
  const auto depth =
      m_depth + 1 + static_cast<std::size_t>(std::count(path.begin(), path.end(), '/'));
  if (depth > deepest) refuse(concatenate("groups nested more than ", deepest, " deep"));
  return depth;
}

Shape Node::chunk_shape(hid_t options) const {
  Shape chunk(H5S_MAX_RANK);
  chunk.resize(
      static_cast<std::size_t>(check(H5Pget_chunk(options, H5S_MAX_RANK, chunk.data()), name())));
  return chunk;
}

void Node::check_storage() const {
  const std::string subject = name();
  const Id options = own(H5Dget_create_plist(*m_id), subject);
  // First, for HDF5 would open those files even to tell the shape.
  if (H5Pget_layout(*options) == H5D_VIRTUAL || H5Pget_external_count(*options) > 0) {
    fail_because(subject + " keeps its values in another file");
  }
  // For any other filter HDF5 would load a plugin, and nothing would bound its result.
  std::vector<H5Z_filter_t> filters = filters_of(*options);
  for (const H5Z_filter_t last :
       {H5Z_FILTER_FLETCHER32, H5Z_FILTER_DEFLATE, H5Z_FILTER_SHUFFLE, H5Z_FILTER_FLETCHER32}) {
    if (!filters.empty() && filters.back() == last) filters.pop_back();
  }
  if (!filters.empty()) {
    throw UnsupportedFile(concatenate(
        "Cannot read \"", m_context->shown, "\": ", subject, " has other filters than shuffle, ",
        "deflate and Fletcher-32. Rewrite the file with `h5repack -f NONE`."));
  }
}

Shape Node::shape() const {
  const Quiet quiet;
  const std::string subject = name();
  Shape extents = extents_of(*own(H5Dget_space(*m_id), subject));
  const auto width = static_cast<double>(H5Tget_size(*own(H5Dget_type(*m_id), subject)));
  const double bytes = width * values_in(extents);
  const Id options = own(H5Dget_create_plist(*m_id), subject);
  hsize_t file_size = 0;
  check(H5Fget_filesize(*own(H5Iget_file_id(*m_id), subject), &file_size), subject);
  const hsize_t stored = H5Dget_storage_size(*m_id);
  constexpr double best_compression = 1032;  // of deflate
  const double factor = H5Pget_nfilters(*options) > 0 ? best_compression : 1;
  if (stored > file_size || bytes > factor * static_cast<double>(stored)) {
    fail_because("the size of " + subject + " is more than the file holds");
  }
  if (H5Pget_layout(*options) != H5D_CHUNKED) return extents;

  const Shape chunk = chunk_shape(*options);
  if (chunk.size() != extents.size() || values_in(chunk) == 0)
    fail_because("the chunks of " + subject + " do not fit it");
  if (width * values_in(chunk) > std::max<double>(bytes, largest_chunk_mebibytes << 20)) {
    refuse(concatenate("a chunk larger than both ", largest_chunk_mebibytes, " MiB and ", subject));
  }
  // HDF5 takes some kilobytes for each chunk that it reads.
  Shape counts = extents;
  for (std::size_t k = 0; k < counts.size(); ++k) counts[k] = (counts[k] + chunk[k] - 1) / chunk[k];
  if (values_in(counts) > std::max<double>(most_small_chunks, bytes / (1 << 16))) {
    refuse(concatenate("more than ", most_small_chunks, " chunks of under 64 KiB in ", subject));
  }
  return extents;
}

// HDF5 inflates a chunk however far it goes, reads past the end of one that falls short, and makes
// up the values of one that is missing.
void Node::check_chunks(const Slab& slab) const {
  const std::string subject = name();
  const Id options = own(H5Dget_create_plist(*m_id), subject);
  if (H5Pget_layout(*options) != H5D_CHUNKED) return;
  const Shape extents = shape(), chunk = chunk_shape(*options);
  if (values_in(extents) == 0) return;
  const std::vector<H5Z_filter_t> filters = filters_of(*options);
  const std::size_t chunk_bytes =
      H5Tget_size(*own(H5Dget_type(*m_id), subject)) * static_cast<std::size_t>(values_in(chunk));
  unsigned edges = 0;
  check(H5Pget_chunk_opts(*options, &edges), subject);

  const auto is_whole = [&](const Shape& corner) {
    hsize_t stored = 0;
    if (H5Dget_chunk_storage_size(*m_id, corner.data(), &stored) < 0) return false;
    if (filters.empty()) return stored == chunk_bytes;
    if (stored == 0 || stored > 2 * chunk_bytes + 1024) return false;
    std::vector<Bytef> bytes(stored);
    std::uint32_t skipped = 0;
#if H5_VERS_MAJOR >= 2
    std::size_t room = bytes.size();
    check(H5Dread_chunk2(*m_id, H5P_DEFAULT, corner.data(), &skipped, bytes.data(), &room),
          subject);
#else
    check(H5Dread_chunk(*m_id, H5P_DEFAULT, corner.data(), &skipped, bytes.data()), subject);
#endif
    for (std::size_t k = 0; k < chunk.size(); ++k) {
      if ((edges & H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS) != 0 && corner[k] + chunk[k] > extents[k])
        return stored == chunk_bytes;
    }
    std::size_t size = chunk_bytes;
    for (std::size_t k = 0; k < filters.size(); ++k) {
      if ((skipped >> k & 1U) != 0) continue;
      if (filters[k] == H5Z_FILTER_DEFLATE) return inflates_to(size, bytes);
      if (filters[k] == H5Z_FILTER_FLETCHER32) size += 4;
    }
    return stored == size;
  };

  Shape first(chunk.size()), end = extents;
  first[slab.axis] = static_cast<hsize_t>(slab.first) / chunk[slab.axis] * chunk[slab.axis];
  end[slab.axis] = static_cast<hsize_t>(slab.first) + static_cast<hsize_t>(slab.count);
  for (Shape corner = first; corner[0] < end[0];) {
    if (!is_whole(corner)) {
      has_failed = true;
      fail_because(
          concatenate("a chunk of ", subject, " is missing, or does not unpack to its size"));
    }
    std::size_t k = chunk.size() - 1;
    for (; (corner[k] += chunk[k]) >= end[k] && k > 0; --k) corner[k] = first[k];
  }
}

}  // namespace gnomon::detail::hdf5
