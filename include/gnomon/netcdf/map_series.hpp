// A variable of a NetCDF file as a function of a run's time, and a field that follows it.
#pragma once

#include <functional>
#include <gnomon/core/date.hpp>
#include <gnomon/evaluation/host.hpp>
#include <gnomon/remap/map_values.hpp>

namespace gnomon {

/// How a MapSeries reads its records.
struct SeriesOptions {
  /// The units that the maps are converted to, if any.
  std::string units = {};
  /// Whether the times are those of one year, which repeats. By default they are if the file marks
  /// them as a climatology, or dates them in the year 0 or 1.
  std::optional<bool> repeats = {};
  /// What is done to each map, such as `without_gaps`. It runs on another thread, ahead of need, so
  /// it must touch no field and no file.
  std::function<MapValues(MapValues)> prepare = {};
};

/// A variable of a NetCDF file as a function of a run's time. It is a handle: copies share it.
/// Every rank has its own, and none communicates.
class MapSeries {
 public:
  /// A series whose times are in seconds since `start`. docs/guide/inputs.md says how calendars are
  /// matched.
  MapSeries(const std::string& path, const std::string& variable, const Date& start,
            SeriesOptions options = {});

  /// Where a time lies among the records.
  struct Place {
    Index record;  ///< The record at the time, or the last before it.
    double share;  ///< How far the time is on the way to the next record, from 0 to 1.
  };

  /// Where a time lies. Records are counted on through the years of a series that repeats. Throws
  /// for a time that is more than one interval past either end.
  Place place_of(double time) const;
  /// The map of a record. It also reads the following one ahead.
  MapValues map(Index record) const;

 private:
  struct Shared;
  std::shared_ptr<Shared> m_shared;
};

/// Keeps two records of a series on the device, and interpolates between them into a field. So
/// whatever reads that field, such as a boundary condition or a forcing, follows the file.
template <class F>
class FieldSeries {
 public:
  /// A function that sets a field, which is like the one that follows, from a map.
  using Load = std::function<void(const F&, const MapValues&)>;

  /// Makes `field` follow a series, whose maps `load` turns into fields.
  FieldSeries(const F& field, MapSeries series, Load load)
      : m_field(field),
        m_series(std::move(series)),
        m_load(std::move(load)),
        m_records{{{similar(field)}, {similar(field)}}} {}
  /// Makes `field` follow a series, whose maps are read by `fill`.
  FieldSeries(const F& field, MapSeries series)
      : FieldSeries(field, std::move(series),
                    [](const F& to, const MapValues& map) { fill(to, map); }) {}
  FieldSeries(const FieldSeries&) = delete;
  FieldSeries& operator=(const FieldSeries&) = delete;

  /// The field that `update` sets.
  const F& field() const { return m_field; }

  /// Sets the field for a time. It is collective. The result depends on `time` alone, so a restart
  /// needs nothing of it.
  void update(double time) {
    const auto [record, share] = m_series.place_of(time);
    const F& before = loaded(record);
    const F& after = share > 0 ? loaded(record + 1) : before;
    assign(m_field, before + share * (after - before));
  }

 private:
  struct Record {
    F values;
    std::optional<Index> number = {};
  };

  const F& loaded(Index record) {
    Record& slot = m_records[record % 2 == 0 ? 0 : 1];
    if (slot.number == record) return slot.values;
    slot.number.reset();
    std::optional<MapValues> map;
    m_field.space().comm().together([&] { map = m_series.map(record); });
    m_load(slot.values, *map);
    slot.number = record;
    return slot.values;
  }

  F m_field;
  MapSeries m_series;
  Load m_load;
  std::array<Record, 2> m_records;
};

}  // namespace gnomon
