<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:key name="table-part" match="tr|td|th" use="generate-id()"/>
  <xsl:key name="tall-cells" match="td[@rowspan]|th[@rowspan]" use="generate-id(../..)"/>

  <!-- The id of the current row's cell in a column, which is given by its place or by its heading. -->
  <xsl:template name="cell">
    <xsl:param name="place"/>
    <xsl:variable name="places"><xsl:call-template name="row-places"/></xsl:variable>
    <xsl:call-template name="cell-at"><xsl:with-param name="places" select="$places"/><xsl:with-param name="place" select="number($place)"/></xsl:call-template>
  </xsl:template>
  <xsl:template name="cell-at">
    <xsl:param name="places"/>
    <xsl:param name="place"/>
    <xsl:choose>
      <xsl:when test="$place = 1"><xsl:value-of select="substring-before($places, ',')"/></xsl:when>
      <xsl:when test="$place > 1 and string($places)">
        <xsl:call-template name="cell-at"><xsl:with-param name="places" select="substring-after($places, ' ')"/><xsl:with-param name="place" select="$place - 1"/></xsl:call-template>
      </xsl:when>
    </xsl:choose>
  </xsl:template>

  <!-- The current row as "SHOWN,HELD;ROWS " for each column: its cell, and the cell that covers so many more rows. -->
  <xsl:template name="row-places">
    <xsl:variable name="above">
      <xsl:if test="key('tall-cells', generate-id(..)) and preceding-sibling::tr[*/@rowspan > position() or */@rowspan[not(. > 0)]]">
        <xsl:for-each select="preceding-sibling::tr[1]"><xsl:call-template name="row-places"/></xsl:for-each>
      </xsl:if>
    </xsl:variable>
    <xsl:choose>
      <xsl:when test="string($above) or */@colspan or */@rowspan">
        <xsl:call-template name="placed"><xsl:with-param name="cells" select="td|th"/><xsl:with-param name="above" select="string($above)"/></xsl:call-template>
      </xsl:when>
      <xsl:otherwise><xsl:for-each select="td|th"><xsl:value-of select="concat(generate-id(), ',;0 ')"/></xsl:for-each></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
  <xsl:template name="placed">
    <xsl:param name="cells"/>
    <xsl:param name="above"/>
    <xsl:param name="taken" select="0"/>
    <xsl:param name="column" select="1"/>
    <xsl:variable name="held" select="substring-before(substring-after($above, ','), ';')"/>
    <xsl:variable name="rows" select="substring-before(substring-after($above, ';'), ' ') - 1"/>
    <xsl:variable name="own" select="$cells[1][$taken or not($rows >= 0)]"/>
    <xsl:variable name="width"><xsl:call-template name="span"><xsl:with-param name="written" select="$own/@colspan"/></xsl:call-template></xsl:variable>
    <xsl:variable name="height"><xsl:call-template name="span"><xsl:with-param name="written" select="$own/@rowspan"/></xsl:call-template></xsl:variable>
    <xsl:variable name="more" select="$own and $taken + 1 &lt; $width"/>
    <xsl:if test="($cells or $above) and $column &lt;= 1000">
      <xsl:choose>
        <xsl:when test="$own and $height != 1"><xsl:value-of select="concat(generate-id($own), ',', generate-id($own), ';', $height - 1 + 999999 * ($height = 0), ' ')"/></xsl:when>
        <xsl:when test="$rows >= 0"><xsl:value-of select="concat(generate-id($own), substring($held, 1, 99 * not($own)), ',', $held, ';', $rows, ' ')"/></xsl:when>
        <xsl:otherwise><xsl:value-of select="concat(generate-id($own), ',;0 ')"/></xsl:otherwise>
      </xsl:choose>
      <xsl:call-template name="placed">
        <xsl:with-param name="cells" select="$cells[position() > number($own and not($more))]"/>
        <xsl:with-param name="above" select="substring-after($above, ' ')"/>
        <xsl:with-param name="taken" select="($taken + 1) * $more"/>
        <xsl:with-param name="column" select="$column + 1"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>
  <xsl:template name="span">
    <xsl:param name="written"/>
    <xsl:variable name="text" select="concat(normalize-space($written), '.')"/>
    <xsl:variable name="digits" select="substring-before($text, substring(translate($text, '0123456789', ''), 1, 1))"/>
    <xsl:value-of select="number(concat($digits, substring('1', 1, not($digits))))"/>
  </xsl:template>

  <!-- The place of the column with this heading, in the current row's table. Capitals are translated first. -->
  <xsl:template name="place-of">
    <xsl:param name="heading"/>
    <xsl:param name="capitals"/>
    <xsl:param name="small"/>
    <xsl:variable name="found">
      <xsl:for-each select="ancestor::table[1]/*[self::thead or self::tbody or self::tfoot][tr][1]/tr[1]"><xsl:call-template name="heading-rows"/></xsl:for-each>
    </xsl:variable>
    <xsl:call-template name="place-among">
      <xsl:with-param name="rows" select="string($found)"/>
      <xsl:with-param name="heading" select="$heading"/>
      <xsl:with-param name="capitals" select="$capitals"/>
      <xsl:with-param name="small" select="$small"/>
    </xsl:call-template>
  </xsl:template>
  <xsl:template name="place-among">
    <xsl:param name="rows"/>
    <xsl:param name="heading"/>
    <xsl:param name="capitals"/>
    <xsl:param name="small"/>
    <xsl:param name="place" select="1"/>
    <xsl:variable name="stack"><xsl:call-template name="stacked"><xsl:with-param name="rows" select="$rows"/><xsl:with-param name="place" select="$place"/></xsl:call-template></xsl:variable>
    <xsl:variable name="whole"><xsl:call-template name="stacked"><xsl:with-param name="rows" select="$rows"/><xsl:with-param name="place" select="$place"/><xsl:with-param name="reader" select="'all'"/></xsl:call-template></xsl:variable>
    <xsl:choose>
      <xsl:when test="translate(normalize-space(translate($whole, $spaces, $blanks)), $capitals, $small) = $heading"><xsl:value-of select="$place"/></xsl:when>
      <xsl:when test="translate(normalize-space(translate($stack, $spaces, $blanks)), $capitals, $small) = $heading"><xsl:value-of select="$place"/></xsl:when>
      <xsl:when test="string($stack)">
        <xsl:call-template name="place-among">
          <xsl:with-param name="rows" select="$rows"/>
          <xsl:with-param name="heading" select="$heading"/>
          <xsl:with-param name="capitals" select="$capitals"/>
          <xsl:with-param name="small" select="$small"/>
          <xsl:with-param name="place" select="$place + 1"/>
        </xsl:call-template>
      </xsl:when>
    </xsl:choose>
  </xsl:template>

  <!-- The headings of one column, top first, less a title across the table. Past the last column it gives nothing. -->
  <xsl:template name="stacked">
    <xsl:param name="rows"/>
    <xsl:param name="place"/>
    <xsl:param name="reader" select="'eye'"/>
    <xsl:param name="skips-titles" select="contains($rows, '+')"/>
    <xsl:param name="done" select="' '"/>
    <xsl:variable name="places" select="substring(substring-before($rows, '|'), 2)"/>
    <xsl:variable name="id">
      <xsl:if test="starts-with($rows, '+') or not($skips-titles)">
        <xsl:call-template name="cell-at"><xsl:with-param name="places" select="$places"/><xsl:with-param name="place" select="$place"/></xsl:call-template>
      </xsl:if>
    </xsl:variable>
    <xsl:if test="string-length($places) - string-length(translate($places, ',', '')) >= $place"><xsl:value-of select="' '"/></xsl:if>
    <xsl:for-each select="key('table-part', string($id))[not(contains($done, concat(' ', $id, ' ')))]">
      <xsl:call-template name="spaced"><xsl:with-param name="reader" select="$reader"/></xsl:call-template>
    </xsl:for-each>
    <xsl:if test="substring-after($rows, '|')">
      <xsl:call-template name="stacked">
        <xsl:with-param name="rows" select="substring-after($rows, '|')"/>
        <xsl:with-param name="place" select="$place"/>
        <xsl:with-param name="reader" select="$reader"/>
        <xsl:with-param name="skips-titles" select="$skips-titles"/>
        <xsl:with-param name="done" select="concat($done, $id, ' ')"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <!-- The leading rows in thead or of th cells; failing those, the first row with several cells.
       Each is "+" if it has several cells or else "=", its places, and "|". -->
  <xsl:template name="heading-rows">
    <xsl:param name="found" select="false()"/>
    <xsl:variable name="places"><xsl:call-template name="row-places"/></xsl:variable>
    <xsl:variable name="cells" select="(. | preceding-sibling::tr)/*[contains(concat(' ', $places), concat(' ', generate-id(), ','))]"/>
    <xsl:variable name="filled" select="$cells[translate(., $white, '')]"/>
    <xsl:variable name="several" select="count($cells) > 1 or ($cells and starts-with($places, ','))"/>
    <xsl:variable name="heads" select="parent::thead or ($filled and not($filled[self::td]))"/>
    <xsl:if test="$heads or ($several and not($found))"><xsl:value-of select="concat(substring('=+', 1 + $several, 1), $places, '|')"/></xsl:if>
    <xsl:if test="$heads or not($found or $several)">
      <xsl:for-each select="(following-sibling::tr[1] | ../following-sibling::*[tr][1]/tr[1])[1]">
        <xsl:call-template name="heading-rows"><xsl:with-param name="found" select="$heads"/></xsl:call-template>
      </xsl:for-each>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
